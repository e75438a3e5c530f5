//! The follow cameras, and the nodes of a level that steer them.

mod follow_2d;
mod follow_3d;
mod interest;
mod subject;
mod walls;
mod zone;
