//! Watching weeks go by: long steps, the plots, and what the inspector tells of lives.

use std::fs;

use bevy_egui::egui::{Key, Modifiers};
use thigmo::internal::{Role, Stage};
use thigmo::{Sex, Simulation};

use super::{CTRL, User};
use crate::support::{succeeds, table};
use crate::timeline::months::{DAY_S, compound};

/// Paused at the end of a step, with pups about.
fn after_weeks() -> User {
    let mut user = User::with(&compound());
    (0..12).for_each(|_| user.key(Key::ArrowUp));
    user.harness.key_press(Key::Space);
    user.wait_until("weeks have passed", |user| user.now_s() > 26.0 * DAY_S);
    user.key(Key::Space);
    user.key(Key::ArrowRight);
    user
}

/// It may have to be scrolled to.
fn follow_link(user: &mut User, id: thigmo::AgentId) {
    user.widget(&id.0.to_string()).click_accesskit();
    user.settle();
}

/// The key of the plots must give the counts of a plain run to the moment on show.
fn assert_plots_are_current(user: &User) {
    let mut plain = Simulation::new(&compound());
    let mut deaths = 0;
    while plain.time_s() < user.now_s() {
        plain.step();
        deaths += plain.take_events().iter().filter(|event| event.kind.name() == "death").count();
    }
    let count = |sex, stage| plain.animals().iter().filter(|it| (it.sex, it.stage) == (sex, stage)).count();
    let with_people: u64 = plain.tally().contacts.iter().map(|kinds| kinds[3]).sum();
    let wanted = [
        format!("Population: {}", plain.population()),
        format!("♀ adults {}", count(Sex::Female, Stage::Adult)),
        format!("♂ pups {}", count(Sex::Male, Stage::Pup)),
        format!("Deaths so far: {deaths}"),
        format!("shared place {with_people}"),
        "foraging".into(),
    ];
    wanted.iter().for_each(|words| assert!(user.words().contains(words), "no `{words}` in {:?}", user.words()));
}

#[test]
fn the_plots_follow_the_run_a_rewind_and_a_saved_run() {
    let mut user = after_weeks();
    user.press("Plots");
    assert_plots_are_current(&user);
    let (end_s, plot) = (user.now_s(), user.widget("Plot of population").rect());
    user.stroke(Modifiers::NONE, &[plot.lerp_inside([0.4, 0.5])]);
    assert!((0.35..0.45).contains(&(user.now_s() / end_s)), "{} of {end_s} s", user.now_s());
    assert_plots_are_current(&user);
    user.menu("File", "Save the run");
    user.key(Key::Enter);
    user.wait_to_see("Saved the run");
    user.harness = User::launch(user.folder.path());
    user.open("yard.thigmo");
    user.press("Plots");
    assert_plots_are_current(&user);
    user.key(Key::End);
    assert_eq!(user.now_s(), end_s);
    assert_plots_are_current(&user);
}

#[test]
fn days_goes_to_long_steps_and_back_to_the_step_that_was_set() {
    let mut user = User::in_yard("Mice(count: 2), Food(at: (1.0, 1.0))");
    user.fill_in("Time step", "0.25s");
    user.press("Days");
    user.key(Key::ArrowRight);
    assert!(user.now_s() == 3600.0 && user.sees("1 d/s"), "{}", user.now_s());
    user.harness.key_press(Key::Space);
    user.wait_until("days have passed", |user| user.now_s() > 2.0 * DAY_S && user.sees("achieving"));
    user.press("Days");
    user.key(Key::Space);
    user.key(Key::ArrowRight);
    let before_s = user.now_s();
    user.key(Key::ArrowRight);
    assert!(user.now_s() - before_s == 0.25 && user.sees("1×"));
}

#[test]
fn a_mothers_family_links_lead_to_her_pup_which_has_no_thing_in_the_level() {
    let mut user = after_weeks();
    let is_mother = |user: &User| {
        let frame = user.bench().frame();
        let family = &frame.inspection.as_ref()?.household.family;
        let is_pup = |id| frame.animal(id).is_some_and(|animal| animal.stage == Stage::Pup);
        let pup = family.iter().find(|(relation, id)| *relation == "offspring" && is_pup(*id))?.1;
        Some((frame.inspection.as_ref()?.animal, pup)).filter(|(parent, _)| parent.sex == Sex::Female)
    };
    let found = (0..60).find_map(|_| {
        user.key(Key::N);
        is_mother(&user)
    });
    let (mother, pup) = found.expect("a mother");
    assert!(user.sees("a founder") && user.sees("How it starts"));
    for (section, words) in [("Energy and food", "Patches known"), ("Home and range", " m²"), ("Genes", "of 10 loci")]
    {
        user.press(section);
        assert!(user.sees(words), "{words}");
        user.press(section);
    }
    user.press("Family");
    follow_link(&mut user, pup);
    assert!(user.sees(&format!("Mouse {}, ", pup.0)) && user.sees("pup; born here") && !user.sees("How it starts"));
    follow_link(&mut user, mother.id);
    assert!(user.sees(&format!("Mouse {}, female", mother.id.0)));
    follow_link(&mut user, pup);
    user.chord(CTRL, Key::C);
    user.key(Key::Delete);
    assert!(user.bench().frame().animal(pup).is_none() && user.level() == compound());
    user.chord(CTRL, Key::V);
    user.click([6.5, 6.5]);
    assert!(user.level().to_ron().contains("Mouse(at: (6.5, 6.5)"));
}

#[test]
fn taking_a_mouse_from_a_group_does_not_bring_back_its_dead() {
    let mut user = User::in_yard("Mice(count: 4), Trap(at: (0.2, 0.2), kind: Kill, capture_probability: 1, bait_m: 1)");
    let alive = |user: &User| user.bench().frame().animals.len();
    while alive(&user) == 4 {
        user.play_until(user.now_s() + 10.0);
        assert!(user.now_s() < 600.0, "the trap kills none");
    }
    user.key(Key::ArrowRight);
    user.key(Key::N);
    user.key(Key::Delete);
    assert!(alive(&user) == 2 && user.level().to_ron().contains("Mice(count: 3)"), "{}", alive(&user));
}

#[test]
fn a_clicked_cat_person_or_trap_tells_how_it_stands() {
    let mut user = after_weeks();
    // A click goes to whatever is on top, so all three must be in the clear.
    let is_clear = |user: &User| {
        let frame = user.bench().frame();
        let places = Vec::from_iter(frame.neighbours.iter().map(|it| it.at).chain([[8.0, 2.87].into()]));
        let all = || frame.animals.iter().map(|it| it.at).chain(places.iter().copied());
        places.iter().all(|place| all().filter(|at| at.distance(*place) < 0.4).count() == 1)
    };
    for _ in 0..200 {
        if !is_clear(&user) {
            user.key(Key::ArrowRight);
        }
    }
    let frame = user.bench().frame().clone();
    for (role, title, words) in [(Role::Cat, "Cat", "From home"), (Role::Person, "Person", "Stop 2")] {
        let neighbour = frame.neighbours.iter().find(|neighbour| neighbour.role == role).unwrap();
        user.click(neighbour.at.into());
        assert!(user.sees(&format!("{title} {}", neighbour.id.0)) && user.sees(neighbour.motion) && user.sees(words));
    }
    succeeds(user.folder.path(), &format!("run yard.ron --for {}s --sample none --out run", user.now_s()));
    let captures = table(user.file("run/captures.csv")).len();
    user.click([8.0, 2.87]);
    assert!(captures > 0 && user.sees("Traps") && user.words().contains(&captures.to_string()), "{:?}", user.words());

    user.menu("File", "Export the contact risk");
    user.key(Key::Enter);
    user.wait_to_see("Saved the contact risk");
    assert!(fs::read(user.file("yard.asc")).unwrap() == fs::read(user.file("run/risk_human.asc")).unwrap());
}

#[test]
fn watching_days_is_no_unsaved_work_but_a_typed_time_step_is() {
    let mut user = User::in_yard("Mice(count: 2)");
    for _ in 0..3 {
        user.press("Days");
        assert!(!user.sees("unsaved changes"));
    }
    user.fill_in("Time step", "0.25s");
    assert!(user.sees("unsaved changes"));
    user.chord(CTRL, Key::Z);
    user.open("yard.ron");
    assert!(!user.sees("Save your changes?") && user.sees("1×"), "{:?}", user.words());
}
