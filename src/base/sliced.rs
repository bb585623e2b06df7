//! Long work in slices, so that a page can draw in between. The work is an `async` function that calls [`breathe`].

use std::pin::Pin;
use std::task::{Context, Poll, Waker};

const TURNS_PER_SLICE: usize = 1024;

/// Called at each turn of a long loop. Now and then it ends the slice.
pub async fn breathe(turn: usize) {
    let mut is_due = (turn + 1).is_multiple_of(TURNS_PER_SLICE);
    std::future::poll_fn(|_| {
        if std::mem::take(&mut is_due) {
            Poll::Pending
        } else {
            Poll::Ready(())
        }
    })
    .await;
}

pub struct Sliced<T>(Pin<Box<dyn Future<Output = T>>>);

impl<T> Sliced<T> {
    pub fn new(work: impl Future<Output = T> + 'static) -> Self {
        Self(Box::pin(work))
    }

    /// Does one slice. Once it has given the result, it must not be called again.
    pub fn advance(&mut self) -> Option<T> {
        match self
            .0
            .as_mut()
            .poll(&mut Context::from_waker(Waker::noop()))
        {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        }
    }

    pub fn finish(mut self) -> T {
        loop {
            if let Some(result) = self.advance() {
                return result;
            }
        }
    }
}
