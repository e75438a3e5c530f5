//! Lets a render be put down and taken up again, for a platform with no thread to give it to.
//!
//! The synth is `async` only so that the compiler keeps its place. Nothing in it waits for anything.

use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use crate::Stereo;

/// How many frames are worked through between two pauses.
const STEP_FRAMES: usize = 2048;

/// Ends this step.
async fn pause() {
    let mut has_paused = false;
    std::future::poll_fn(|_| match std::mem::replace(&mut has_paused, true) {
        true => Poll::Ready(()),
        false => Poll::Pending,
    })
    .await;
}

/// Gives `work` each piece of the frames, with the index of its first, and pauses after each.
pub(super) async fn in_pieces(frames: &mut [Stereo], mut work: impl FnMut(usize, &mut [Stereo])) {
    for (index, piece) in frames.chunks_mut(STEP_FRAMES).enumerate() {
        work(index * STEP_FRAMES, piece);
        pause().await;
    }
}

/// Runs up to the next pause. Returns the result once there is one.
pub(crate) fn step<F: Future + ?Sized>(render: Pin<&mut F>) -> Option<F::Output> {
    match render.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}
