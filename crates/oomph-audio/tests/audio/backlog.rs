//! Rendering with no thread.

use oomph::Rules;
use oomph_audio::Library;

use crate::RATE;

fn steps_until(mut is_done: impl FnMut() -> bool) -> usize {
    (1..).find(|_| is_done()).unwrap()
}

#[test]
fn steps_give_the_samples_of_a_whole_render() {
    let rules = Rules::load("shooter").unwrap();
    let (mut stepped, mut whole) = (Library::new(RATE as u32), Library::new(RATE as u32));
    let mut backlog = stepped.prepare_in_steps(rules.bank());
    steps_until(|| !backlog.step());
    assert!(rules.bank().clips().count() > 10);
    for clip in rules.bank().clips() {
        assert!(stepped.request(clip, &mut backlog));
        assert_eq!(stepped.samples(clip), whole.samples(clip));
    }
}

const LONG_THEN_SHORT: &str = r#"{"sounds": {
    "long": {"body": {"synth": {"decay_s": 10}}},
    "short": {"body": {"synth": {"decay_s": 0.1}}},
}}"#;

#[test]
fn a_requested_clip_goes_first_and_a_long_one_takes_many_steps() {
    let rules = Rules::parse(LONG_THEN_SHORT).unwrap();
    let clips: Vec<_> = rules.bank().clips().collect();
    let mut library = Library::new(RATE as u32);
    let mut backlog = library.prepare_in_steps(rules.bank());
    let mut steps_for = |clip| {
        steps_until(|| {
            backlog.step();
            library.request(clip, &mut backlog)
        })
    };
    assert!(steps_for(clips[1]) < 25);
    assert!(steps_for(clips[0]) > 10 * RATE / 2048);
}

#[test]
fn what_the_library_has_forgotten_is_not_rendered() {
    let mut library = Library::new(RATE as u32);
    let mut backlog = library.prepare_in_steps(Rules::parse(LONG_THEN_SHORT).unwrap().bank());
    library.close();
    assert_eq!(steps_until(|| !backlog.step()), 2);
}
