//! Which of the known shapes a story is nearest to.

use petgraph::algo::{dominators, kosaraju_scc};
use petgraph::graph::NodeIndex;

use super::model::Story;

/// The fewest scenes of its own that make a branch a route.
const ROUTE: usize = 3;

/// The name of the shape, and why it fits.
pub(super) fn shape(story: &Story) -> (&'static str, String) {
    let order = story.in_order();
    let middles: Vec<_> = order
        .iter()
        .filter(|&&at| story.after(at).next().is_some())
        .collect();
    let forks = order
        .iter()
        .filter(|&&at| story.after(at).count() > 1)
        .count();
    let mut entries = vec![0; story.scenes.len()];
    for to in order.iter().flat_map(|&at| story.after(at)) {
        entries[to] += 1;
    }
    // Endings that several branches share do not bring those branches together.
    let merges = middles.iter().filter(|&&&at| entries[at] > 1).count();
    let choices = order
        .iter()
        .filter(|&&at| story.scenes[at].exits.len() > 1)
        .count();

    let mut free: Vec<_> = story.spec.scenes.values().map(|it| it.floating).collect();
    for group in kosaraju_scc(&story.graph) {
        // A hub: one scene with several ways out that all come back to it.
        let inside = |at: NodeIndex| {
            story
                .graph
                .neighbors(at)
                .filter(|to| group.contains(to))
                .count()
        };
        if group.iter().any(|&at| inside(at) >= ROUTE) {
            group.iter().for_each(|at| free[at.index()] = true);
        }
    }
    let floating = middles.iter().filter(|&&&at| free[at]).count();
    if floating > 1 && 2 * floating >= middles.len() {
        let why = format!("{floating} of its {} scenes come in any order", order.len());
        return ("floating modules", why);
    }
    if forks == 0 && choices == 0 {
        return ("linear", "it never branches".into());
    }
    let endings = order.len() - middles.len();
    let spreading = endings > 1 && 4 * merges <= forks;
    let cave = (
        "time cave",
        format!("its branches stay apart, and reach {endings} endings"),
    );
    match routes(story, &order) {
        _ if spreading && forks > 1 && 2 * forks >= middles.len() => cave,
        Some((fork, count)) => {
            let why = format!("{count} long routes part at `{}`", story.name(fork));
            ("parallel routes", why)
        }
        None if spreading => cave,
        None => (
            "branch and bottleneck",
            "its branches soon meet again".into(),
        ),
    }
}

/// A fork whose long branches hold at least half of the story, and how many those are.
fn routes(story: &Story, order: &[usize]) -> Option<(usize, usize)> {
    let tree = dominators::simple_fast(&story.graph, NodeIndex::new(story.start));
    let parent = |at: usize| {
        tree.immediate_dominator(NodeIndex::new(at))
            .map(NodeIndex::index)
    };
    // How many scenes can only be reached through each.
    let mut behind = vec![1; story.scenes.len()];
    for &at in order.iter().rev() {
        if let Some(parent) = parent(at) {
            behind[parent] += behind[at];
        }
    }
    let bottlenecks = story.bottlenecks();
    order.iter().find_map(|&fork| {
        let meeting = bottlenecks
            .immediate_dominator(NodeIndex::new(fork))
            .map(NodeIndex::index);
        let branches = story
            .after(fork)
            .filter(|&to| parent(to) == Some(fork) && Some(to) != meeting);
        let sizes: Vec<usize> = branches.map(|to| behind[to]).collect();
        // A short side branch beside the main line is no second route.
        let least = ROUTE.max(sizes.iter().max()? / 3);
        let long: Vec<_> = sizes.into_iter().filter(|&size| size >= least).collect();
        (long.len() > 1 && 2 * long.iter().sum::<usize>() >= order.len())
            .then_some((fork, long.len()))
    })
}
