//! Zones, and the blend from one to the next.

use std::f64::consts::TAU;

use crate::math::spring::Spring;
use crate::math::within;
use crate::space::Id;

/// A critically damped spring has gone 99% of its way after this many radians.
const SETTLED: f64 = 6.64;
/// A layer that weighs less is dropped. Across the widest room that is far below a pixel.
const FAINT: f64 = 1e-5;

/// A part of the level that changes a camera while its target is inside. `T` is the camera's tuning,
/// and `N` is 2 or 3, for 2D or 3D.
#[derive(Debug)]
#[non_exhaustive]
pub struct Zone<'a, T, const N: usize> {
    /// The game's own number for it.
    pub id: Id,
    /// Whether the target is in it now.
    pub holds_target: bool,
    /// Of those that hold the target, the highest counts. Of equals, the one entered last.
    pub priority: i32,
    /// How long the change to it takes, and the change back to no zone.
    pub blend_s: f64,
    /// What the zoom is multiplied by.
    pub zoom: f64,
    /// The tuning to use in place of the camera's own.
    pub tuning: Option<&'a T>,
    /// The least and the greatest corner of a box. In 2D the view stays inside it, and in 3D the point looked at.
    pub limits: Option<[[f64; N]; 2]>,
}

impl<T, const N: usize> Clone for Zone<'_, T, N> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T, const N: usize> Copy for Zone<'_, T, N> {}

impl<T, const N: usize> Zone<'_, T, N> {
    /// A zone that changes nothing, and blends in 0.6 s.
    pub fn new(id: Id, holds_target: bool) -> Self {
        Self {
            id,
            holds_target,
            priority: 0,
            blend_s: 0.6,
            zoom: 1.0,
            tuning: None,
            limits: None,
        }
    }
}

/// The camera as one zone has it, or as none does.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Layer<R, const N: usize> {
    zone: Option<Id>,
    /// These two are kept, so that a zone which is removed still blends out.
    pub zoom: f64,
    pub limits: Option<[[f64; N]; 2]>,
    pub rig: R,
    pub weight: f64,
    speed: f64,
}

impl<R, const N: usize> Layer<R, N> {
    pub fn tuning<'a, T>(&self, own: &'a T, zones: &[Zone<'a, T, N>]) -> &'a T {
        let zone = zones.iter().find(|it| Some(it.id) == self.zone);
        zone.and_then(|it| it.tuning).unwrap_or(own)
    }
}

/// Each zone has a whole camera of its own, and what is shown is their weighted mean. The weights are on
/// springs, so neither the view nor its speed jumps, whenever the target turns back.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Blend<R, const N: usize> {
    /// The zone that counts comes last.
    pub layers: Vec<Layer<R, N>>,
    /// The zones that hold the target, in the order entered.
    entered: Vec<Id>,
    blend_s: f64,
}

impl<R: Clone + Default, const N: usize> Blend<R, N> {
    pub fn zone(&self) -> Option<Id> {
        self.layers.last()?.zone
    }

    pub fn step<T>(&mut self, zones: &[Zone<'_, T, N>], dt: f64) {
        let find = |id| zones.iter().find(|it| it.id == id);
        self.entered
            .retain(|id| find(*id).is_some_and(|it| it.holds_target));
        for zone in zones.iter().filter(|it| it.holds_target) {
            if !self.entered.contains(&zone.id) {
                self.entered.push(zone.id);
            }
        }
        let chosen = self
            .entered
            .iter()
            .filter_map(|id| find(*id))
            .max_by_key(|it| it.priority);
        self.blend_s = chosen.map_or(self.blend_s, |it| within(it.blend_s, 0.0, 60.0, 0.0));
        let zone = chosen.map(|it| it.id);
        let found = self.layers.iter().position(|it| it.zone == zone);
        let layer = found
            .map(|at| self.layers.remove(at))
            .unwrap_or_else(|| Layer {
                zone,
                zoom: 1.0,
                limits: None,
                rig: self
                    .layers
                    .last()
                    .map(|it| it.rig.clone())
                    .unwrap_or_default(),
                weight: 0.0,
                speed: 0.0,
            });
        self.layers.push(layer);

        let spring = Spring::new(SETTLED / TAU / self.blend_s.max(1e-3), 1.0);
        for layer in &mut self.layers {
            let goal = f64::from(layer.zone == zone);
            (layer.weight, layer.speed) = spring.advance(layer.weight, layer.speed, goal, dt);
            if let Some(zone) = layer.zone.and_then(find) {
                layer.zoom = within(zone.zoom, 0.01, 100.0, 1.0);
                layer.limits = zone
                    .limits
                    .filter(|it| it.as_flattened().iter().all(|it| it.is_finite()));
            }
        }
        let is_felt = |it: &Layer<R, N>| {
            self.blend_s > 0.0 && it.weight.abs() + it.speed.abs() * self.blend_s > FAINT
        };
        self.layers.retain(|it| it.zone == zone || is_felt(it));
        let others: f64 = self
            .layers
            .iter()
            .filter(|it| it.zone != zone)
            .map(|it| it.weight)
            .sum();
        let is_alone = self.layers.len() == 1;
        if let Some(current) = self.layers.last_mut() {
            current.weight = 1.0 - others;
            current.speed *= f64::from(!is_alone);
        }
    }
}
