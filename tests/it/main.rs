//! Every test, in one binary so that Bevy links once.

mod import;
