//! Tracks that cannot be used get a message that says where and why.

use super::{Desk, circle, plain};
use crate::support::refuses;

const DEEPLABCUT: &str = "scorer,a,a,a,a,a,a\nbodyparts,nose,nose,nose,tail,tail,tail\n\
                          coords,x,y,likelihood,x,y,likelihood\n0,1,1,0.2,2,2,0.2\n1,1,1,0.2,2,2,0.2\n";

#[test]
fn a_track_that_cannot_be_measured_is_refused_with_its_cause() {
    let in_pixels = plain(5, |t_s| circle(0.1)(t_s).map(|m| 1000.0 * m));
    let cases = [
        ("", "", "a.csv: there is no table"),
        ("t,x,y\n", "", "no animal has two rows"),
        ("t,x,y\n0,0.1,0.1\n\n\n1,oops,0.1\n", "", "a.csv:5: `oops` in column 2"),
        ("t,x,y\n0,0.1,0.1\n1,inf,0.1\n", "", "a.csv:3: `inf`"),
        ("t,x,y\n0,0,1,0,1\n", "", "a.csv:2: the row has 5 cells"),
        ("t,x,y\n0,0.1,0.1\n1,0.1,0.1\n0,0.1,0.1\n", "", "a.csv:4: time goes back"),
        ("t,x,y\n0,0.1,0.1\n0,0.3,0.3\n1,0.1,0.1\n1,0.3,0.3\n", "", "many rows share a time"),
        ("t,x,y,x,y\n0,0,0,0,0\n", "", "several columns are called `x`"),
        ("t,x,y\n0,0.1,0.1\n0.1,0.1,0.1\n", "", "no animal is left"),
        ("t,x,y\n0,0.1,0.1\n1e12,0.1,0.1\n", "", "past the limit"),
        ("frame,x,y\n0,0.1,0.1\n", "", "--fps"),
        ("PK\u{3}\u{4}", "", "not a text file"),
        (&in_pixels, "", "--corners"),
        (&in_pixels, "--corners 0,0,400,400,400,0,0,400", "do not go round a floor"),
        (&in_pixels, "--corners 0,0,40,0,40,40,0,40", "off the level's floor"),
        (&in_pixels, "--corners 1,2,3", "four corners"),
        (&in_pixels, "--corners a,b,c,d", "never finds a corner"),
        (&in_pixels, "--pixel-size 1mm --step 0", "at least 1ms"),
        (&in_pixels, "--pixel-size 1mm --names a,b", "--names"),
        (DEEPLABCUT, "--fps 25", "one or several of nose, tail"),
        (DEEPLABCUT, "--fps 25 --body-part noze", "no body part called `noze`"),
        (DEEPLABCUT, "--fps 25 --body-part nose", "--likelihood below 0.6"),
    ];
    for (text, flags, cause) in cases {
        let desk = Desk::with(&[("a.csv", text)]);
        let message = refuses(desk.path(), &format!("analyse a.csv --level open-field --out out {flags}"));
        assert!(message.contains(cause), "{cause}: {message}");
        assert!(!desk.file("out").exists());
    }
}
