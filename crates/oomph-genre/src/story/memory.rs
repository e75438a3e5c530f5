//! Whether anything later remembers a choice, and flags that are only half used.

use std::collections::BTreeSet;

use oomph_format::nearest;
use petgraph::graph::NodeIndex;

use super::model::{Exit, Flags, Story};
use super::play::Play;
use super::spec::flag;
use crate::Report;

pub(super) fn check_flags(story: &Story, report: &mut Report) {
    let spec = story.spec;
    let raised = || spec.writes().filter(|it| !it.starts_with('!'));
    let set: BTreeSet<_> = raised().map(flag).collect();
    let read: BTreeSet<_> = spec.reads().map(flag).collect();
    let mut told = BTreeSet::new();
    for mention in spec.reads().filter(|it| !set.contains(flag(it))) {
        let name = flag(mention);
        if told.insert(name) {
            let near = nearest(name, set.iter().copied());
            let fix = near.map_or(
                "add it to the `sets` of a choice or a scene".into(),
                |near| format!("did you mean `{near}`?"),
            );
            let message = format!("`{name}` is read but never set");
            report.warn("flag-never-set", &mention.place, message, &fix);
        }
    }
    for mention in raised().filter(|it| !read.contains(flag(it)) && told.insert(flag(it))) {
        let message = format!("`{}` is set but never read", mention.value);
        let fix = "add it to the `reads` or `needs` of a later scene";
        report.note("flag-never-read", &mention.place, message, fix);
    }
}

/// Finds pairs of choices whose routes meet again with nothing to tell them apart. Returns the
/// scene and position of each such choice.
pub(super) fn check_choices(
    story: &Story,
    play: &Play,
    report: &mut Report,
) -> BTreeSet<(usize, usize)> {
    let live = story.live(true);
    let bottlenecks = story.bottlenecks();
    let passes = |exit: &Exit| -> Vec<usize> {
        let only = exit.targets.first().filter(|_| exit.targets.len() == 1);
        let chain = only.and_then(|&to| bottlenecks.dominators(NodeIndex::new(to)));
        chain.into_iter().flatten().map(NodeIndex::index).collect()
    };
    let mut forgotten = BTreeSet::new();
    for (at, scene) in story
        .scenes
        .iter()
        .enumerate()
        .filter(|(_, it)| it.exits.len() > 1)
    {
        let chains: Vec<_> = scene.exits.iter().map(passes).collect();
        let pairs = (0..chains.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        let mut pairs = pairs.filter(|&(a, b)| play.offered_with[at][a] >> b & 1 == 1);
        let pair = pairs.find_map(|(a, b)| {
            let shared = chains[a].iter().rev().zip(chains[b].iter().rev());
            let meeting = *shared.take_while(|(a, b)| a == b).last()?.0;
            let matters = *live.get(meeting)?;
            let [first, second] = [a, b].map(|it| &scene.exits[it]);
            let alike = first.sets.only(matters) == second.sets.only(matters)
                && [first, second]
                    .iter()
                    .all(|it| is_quiet(story, at, it, meeting, matters));
            // Two ways round a loop are both open to one player, so they are no either-or.
            (alike && meeting != at).then_some((a, b, meeting))
        });
        if let Some((a, b, meeting)) = pair {
            forgotten.extend([(at, a), (at, b)]);
            let choices = &story.spec.scenes[at].choices;
            let [first, second] =
                [a, b].map(|it| choices[it].text.as_ref().unwrap_or(&choices[it].to));
            let message = format!(
                "from `{}` on, nothing remembers whether the player chose `{first}` or `{second}`",
                story.name(meeting)
            );
            let fix = "let one of them set a flag that a later scene `reads` or `needs`";
            report.warn("forgotten-choice", &choices[b].place, message, fix);
        }
    }
    forgotten
}

/// Whether every route from an exit gets to `meeting` without changing a flag that `matters`, and
/// without coming back to the fork.
fn is_quiet(story: &Story, fork: usize, exit: &Exit, meeting: usize, matters: Flags) -> bool {
    let mut seen = BTreeSet::from([meeting]);
    let mut waiting = exit.targets.clone();
    while let Some(at) = waiting.pop() {
        if seen.insert(at) {
            let scene = &story.scenes[at];
            let changed =
                (scene.exits.iter()).fold(scene.sets.all(), |all, it| all | it.sets.all());
            if at == fork || changed & matters != 0 {
                return false;
            }
            waiting.extend(story.after(at));
        }
    }
    true
}
