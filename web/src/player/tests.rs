use kubereel::internals::{Runner, read};

use super::*;

const TWO_STEPS: &str = "steps:
  - kubectl create deployment web --image=nginx
  - kubectl scale deployment web --replicas=2";

fn story(scenario: &str) -> Rc<Reel> {
    let played = Runner::new(Rc::new(read("test.yaml", scenario).unwrap()))
        .unwrap()
        .finish();
    Rc::new(Reel::new(Rc::new(played), Level::Story))
}

fn after(controls: &[Control]) -> Player {
    let mut player = Player::new(
        vec![story(TWO_STEPS)],
        Level::Story,
        Framing::default(),
        None,
    );
    for control in controls {
        player.control(control.clone());
    }
    player
}

fn deployment_of(player: &Player) -> Option<Uid> {
    let mut objects = player.reel.played.trace.live_at(usize::MAX);
    Some(
        objects
            .find(|object| object.kind.name() == "Deployment")
            .unwrap()
            .uid(),
    )
}

#[test]
fn the_timer_plays_on_and_the_reader_pauses() {
    let ticked = after(&[Control::Toggle, Control::Tick]);
    assert_eq!((ticked.moment, ticked.is_playing), (1, true));
    let stepped = after(&[Control::Toggle, Control::By(1)]);
    assert_eq!((stepped.moment, stepped.is_playing), (1, false));
}

#[test]
fn playing_stops_at_the_end_and_starts_again_from_the_beginning() {
    let mut player = after(&[
        Control::Seek(END),
        Control::By(-1),
        Control::Play(true),
        Control::Tick,
    ]);
    assert_eq!((player.moment, player.is_playing), (player.last(), false));
    player.control(Control::Toggle);
    assert_eq!((player.moment, player.is_playing), (0, true));
}

#[test]
fn a_tick_that_comes_after_a_pause_moves_nothing() {
    let player = after(&[Control::Toggle, Control::Toggle, Control::Tick]);
    assert_eq!((player.moment, player.is_playing), (0, false));
}

#[test]
fn seeking_stays_within_the_run() {
    assert_eq!(after(&[Control::By(-1)]).position, 0);
    let player = after(&[Control::Seek(END), Control::By(1)]);
    assert_eq!(player.position, player.reel.messages.len() - 1);
}

#[test]
fn going_back_finds_this_command_and_then_the_previous_one() {
    let mut player = after(&[Control::NextStep, Control::By(2), Control::PreviousStep]);
    assert!(matches!(
        player.reel.entry(player.message()).what,
        What::Command(1)
    ));
    player.control(Control::PreviousStep);
    assert!(matches!(
        player.reel.entry(player.message()).what,
        What::Command(0)
    ));
}

#[test]
fn a_faster_speed_shortens_the_wait_as_far_as_the_fastest() {
    let wait = after(&[]).dwell(Language::English);
    assert_eq!(
        after(&[Control::Faster(true)]).dwell(Language::English),
        wait / 2
    );
    assert_eq!(
        after(&[Control::Speed(16.0), Control::Faster(true)]).speed,
        16.0
    );
    assert_eq!(
        after(&[Control::Faster(false), Control::Faster(false)]).speed,
        0.5
    );
}

#[test]
fn more_detail_keeps_the_message() {
    let mut player = after(&[Control::NextStep, Control::By(1)]);
    let before = player.clone();
    player.control(Control::Detail(Level::Everything));
    assert_eq!(player.message().entry, before.message().entry);
    assert!(player.position > before.position);
}

#[test]
fn revealing_an_entry_adds_detail_only_if_it_is_left_out() {
    let mut player = after(&[]);
    let shown = player.reel.messages[1].entry;
    player.control(Control::Reveal(shown));
    assert_eq!(
        (player.reel.level, player.message().entry),
        (Level::Story, shown)
    );

    let entries = &player.reel.played.trace.entries;
    let watch = entries
        .iter()
        .rposition(|entry| matches!(entry.what, What::Watch(_)))
        .unwrap();
    player.control(Control::Reveal(watch));
    assert_eq!(
        (player.reel.level, player.message().entry),
        (Level::Everything, watch)
    );
}

#[test]
fn a_click_selects_and_pauses_and_a_second_one_lets_go() {
    let mut player = after(&[Control::Play(true)]);
    let uid = deployment_of(&player);
    player.control(Control::Select(uid.clone()));
    assert_eq!((player.subject(), player.is_playing), (uid.clone(), false));
    player.control(Control::Select(uid));
    assert_eq!(player.selected, None);
}

#[test]
fn a_new_run_keeps_the_choices_that_still_apply() {
    let mut earlier = after(&[
        Control::Speed(4.0),
        Control::Detail(Level::Writes),
        Control::Seek(END),
    ]);
    earlier.control(Control::Select(deployment_of(&earlier)));
    let same = Player::new(
        vec![story(TWO_STEPS)],
        Level::Story,
        Framing::default(),
        Some(&earlier),
    );
    assert_eq!(
        (same.speed, same.reel.level, same.moment),
        (4.0, Level::Writes, 0)
    );
    assert_eq!(same.selected, deployment_of(&earlier));
    let other = Player::new(
        vec![story("steps: [sleep 1]")],
        Level::Story,
        Framing::default(),
        Some(&earlier),
    );
    assert_eq!(other.selected, None);
}

#[test]
fn variants_begin_each_step_together() {
    let shorter = story("steps: [sleep 1, sleep 1]");
    let mut player = Player::new(
        vec![story(TWO_STEPS), shorter],
        Level::Story,
        Framing::default(),
        None,
    );
    player.control(Control::NextStep);
    assert!(
        player
            .variants()
            .all(|it| it.step() == 1 && it.has_just_moved())
    );
    player.control(Control::By(-1));
    assert_eq!(
        player
            .variants()
            .map(|it| it.has_just_moved())
            .collect::<Vec<_>>(),
        [true, false]
    );
    player.control(Control::Focus(2));
    assert_eq!(player.variant, 0);
}
