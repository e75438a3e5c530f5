//! The replicas that are running.

use glam::{Affine3A, Mat3};

use crate::capacities::{Capacities, Capacity};
use crate::channel::replica::live::{Burn, Live, Shows, outline_pieces};
use crate::channel::replica::stand_in::{StandIn, deformation, plain, wear};
use crate::channel::replica::thrown::{Shard, Thrown};
use crate::effect::pool::Pool;
use crate::effect::positions::Positions;
use crate::effect::span::{Running, Span, Tie};
use crate::effect::tick::Tick;
use crate::frame::Frame;
use crate::frame::look::Look;
use crate::frame::replica::{Dissolve, Piece, Replica};
use crate::space::{Body, Id};

#[derive(Clone, Debug)]
pub(crate) struct Replicas {
    pub(super) thrown: Pool<Thrown>,
    /// Those of all that is thrown, in the same order.
    shards: Vec<Shard>,
    pub capacity: Capacity,
    pub(super) dissolving: Pool<(StandIn, Burn)>,
    pub(super) live: Pool<Live>,
    /// Targets whose replica has yet to start.
    waiting: Vec<Body>,
    /// The targets to hide in this step.
    hidden: Vec<Id>,
}

fn whole(change: Affine3A) -> Piece {
    Piece {
        axes: Mat3::from(change.matrix3).to_cols_array_2d(),
        position: change.translation.into(),
        ..Piece::WHOLE
    }
}

fn burnt(burn: &Burn, span: &Span, tick: &Tick<'_>) -> f32 {
    span.ease
        .at(span.age(&tick.now) / burn.length_s)
        .clamp(0.0, 1.0) as f32
}

impl Replicas {
    pub fn new(capacities: &Capacities) -> Self {
        Self {
            thrown: Pool::new(capacities.effects, Tie::Loose),
            shards: Vec::new(),
            capacity: Capacity::new(capacities.shards),
            dissolving: Pool::new(capacities.effects, Tie::Event),
            live: Pool::new(capacities.effects, Tie::Target),
            waiting: Vec::new(),
            hidden: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        self.thrown.clear();
    }

    pub fn cancel(&mut self, is_cancelled: impl Fn(u32) -> bool) {
        self.thrown
            .retain(|it| !is_cancelled(it.origin.handle.tag()));
    }

    pub fn is_idle(&self) -> bool {
        self.thrown.is_empty()
    }

    pub fn wait_for(&mut self, targets: impl Iterator<Item = Body>) {
        self.waiting.clear();
        self.waiting.extend(targets);
        self.waiting.dedup_by_key(|it| it.id);
    }

    /// Keeps the looks of the targets that a replica stands in for, though the game has removed them.
    pub fn spare_targets(&self, positions: &mut Positions) {
        if positions.has_losses() {
            let all = self
                .thrown
                .iter()
                .map(|it| &it.what.stand_in)
                .chain(self.dissolving.iter().map(|it| &it.what.0));
            let bodies = all
                .filter(|it| it.stands_in())
                .map(|it| &it.body)
                .chain(&self.waiting);
            bodies.for_each(|it| positions.spare(it.id));
        }
    }

    /// `index_of` gives the place of a target's look in the frame, if it has one.
    pub fn mix(
        &mut self,
        tick: &mut Tick<'_>,
        frame: &mut Frame,
        index_of: impl Fn(Id) -> Option<usize>,
    ) {
        let Frame {
            looks,
            replicas,
            pieces,
            ..
        } = frame;
        let look_of = |target| index_of(target).map(|at| looks[at].flattened());
        self.mix_thrown(tick, &look_of, replicas, pieces);
        self.mix_live(tick, &look_of, replicas, pieces);
        self.dissolving.tend(tick);
        self.dissolving
            .retain_mut(|it| it.what.0.follow(it.span.age(&tick.now), tick));
        let mut add_whole = |id, body: Body, stands_in: bool, dissolve| {
            let look = look_of(body.id)
                .filter(|_| stands_in)
                .unwrap_or(Look::at_rest(body.id));
            let mut replica = Replica {
                stands_in,
                dissolve,
                ..plain(id, body, pieces.len()..pieces.len() + 1)
            };
            wear(&mut replica, &look);
            pieces.push(whole(deformation(body, &look)));
            replicas.push(replica);
        };
        for Running {
            span,
            what: (stand_in, burn),
            ..
        } in self.dissolving.iter()
        {
            let dissolve = Dissolve {
                amount: burnt(burn, span, tick),
                ..burn.dissolve
            };
            add_whole(
                stand_in.id,
                stand_in.body,
                stand_in.stands_in(),
                Some(dissolve),
            );
            self.hidden.extend(
                stand_in
                    .hides_target(span.age(&tick.now))
                    .then_some(stand_in.body.id),
            );
        }
        for body in self.waiting.iter().filter(|it| tick.is_leaving(it.id)) {
            // No id that is counted up from 0 gets this high.
            add_whole(!body.id, *body, true, None);
        }
        self.hidden.sort_unstable();
        self.hidden.dedup();
        for target in self.hidden.drain(..) {
            match index_of(target) {
                Some(at) => looks[at].hidden = true,
                None => looks.push(Look {
                    hidden: true,
                    ..Look::at_rest(target)
                }),
            }
        }
    }

    fn mix_thrown(
        &mut self,
        tick: &mut Tick<'_>,
        look_of: &dyn Fn(Id) -> Option<Look>,
        replicas: &mut Vec<Replica>,
        pieces: &mut Vec<Piece>,
    ) {
        self.thrown.tend(tick);
        self.thrown
            .retain_mut(|it| it.what.stand_in.follow(it.span.age(&tick.now), tick));
        // They stay for long, so the oldest gives way whatever its priority.
        let mut cost: usize = self.thrown.iter().map(|it| it.what.cost()).sum();
        self.thrown.retain(|it| {
            let fits = cost <= self.capacity.most;
            cost -= if fits { 0 } else { it.what.cost() };
            fits
        });
        let launched = self.thrown.iter().filter(|it| it.what.terrain.is_some());
        if launched.map(|it| it.what.count()).sum::<usize>() < self.shards.len() {
            self.shards.retain(|shard| {
                self.thrown
                    .binary_search_by_key(&shard.owner, |it| it.what.stand_in.id)
                    .is_ok()
            });
        }
        let mut first = 0;
        for Running { span, what, .. } in self.thrown.iter_mut() {
            if what.terrain.is_none() {
                what.launch(&mut self.shards, tick);
            }
            let (StandIn { id, body, .. }, age_s, stands_in) = (
                what.stand_in,
                span.age(&tick.now),
                what.stand_in.stands_in(),
            );
            let mut replica = Replica {
                is_on_ground: true,
                stands_in,
                flash: what.shade(age_s as f32),
                ..plain(id, body, pieces.len()..pieces.len() + what.count())
            };
            let look = stands_in.then(|| look_of(body.id)).flatten();
            look.iter().for_each(|look| wear(&mut replica, look));
            let change = look.map_or(Affine3A::IDENTITY, |it| deformation(body, &it));
            let mut left = span.envelope(&tick.now).clamp(0.0, 1.0) as f32;
            // Not every renderer can fade a mesh.
            if !body.space.is_3d() && tick.grid(body.space).is_none() {
                replica.opacity *= std::mem::replace(&mut left, 1.0);
            }
            replica.is_still = what.pieces(
                &mut self.shards[first..][..what.count()],
                age_s as f32,
                change,
                left,
                tick,
                pieces,
            );
            first += what.count();
            replicas.push(replica);
            self.hidden
                .extend(what.stand_in.hides_target(age_s).then_some(body.id));
        }
    }

    fn mix_live(
        &mut self,
        tick: &mut Tick<'_>,
        look_of: &dyn Fn(Id) -> Option<Look>,
        replicas: &mut Vec<Replica>,
        pieces: &mut Vec<Piece>,
    ) {
        for Running { origin, span, what } in self.live.tend(tick).iter() {
            let (mut body, first) = (what.body, pieces.len());
            body.position = tick
                .positions
                .watch(body.id)
                .map_or(body.position, Into::into);
            let mut replica = Replica {
                is_live: true,
                stands_in: false,
                ..plain(what.id, body, 0..0)
            };
            look_of(body.id)
                .iter()
                .for_each(|look| wear(&mut replica, look));
            match &what.shows {
                Shows::Arrival(burn) => {
                    replica.dissolve = Some(Dissolve {
                        amount: 1.0 - burnt(burn, span, tick),
                        ..burn.dissolve
                    });
                    pieces.push(Piece::WHOLE);
                    self.hidden.push(body.id);
                }
                Shows::Outline { color, width, unit } => {
                    let width =
                        (width.now(origin, tick) * span.envelope(&tick.now).max(0.0)) as f32 * unit;
                    if width <= 0.0 {
                        continue;
                    }
                    replica.outline = Some(*color);
                    outline_pieces(body, width, tick, pieces);
                }
            }
            replicas.push(Replica {
                pieces: first..pieces.len(),
                ..replica
            });
        }
    }
}
