use std::pin::Pin;
use std::task::{Context, Poll, ready};

use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio_stream::{Stream, StreamExt};
use tonic::{Result, Status, Streaming};

use crate::{decode, pb};

/// What a process yields, as a [`Stream`]. Dropping it cancels the call.
#[derive(Debug)]
pub struct Chunks {
    pub(crate) call: Streaming<pb::Chunk>,
    pub(crate) end: Option<Result<Vec<u8>>>,
}

impl Chunks {
    /// Skips the chunks that are left, and returns the process's result or its error.
    pub async fn result<T: DeserializeOwned>(mut self) -> Result<T> {
        while self.next().await.is_some() {}
        decode(&self.end.unwrap_or_else(|| Err(cut_short()))?)
    }
}

fn cut_short() -> Status {
    Status::unavailable("the stream ended without a result")
}

impl Stream for Chunks {
    type Item = Result<Value>;

    fn poll_next(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        loop {
            // Reads past the done chunk, so that the call does not end as cancelled.
            let status = match ready!(Pin::new(&mut self.call).poll_next(cx)) {
                _ if self.end.is_some() => return Poll::Ready(None),
                Some(Ok(chunk)) if chunk.done => {
                    self.end = Some(Ok(chunk.data));
                    continue;
                }
                Some(Ok(chunk)) => return Poll::Ready(Some(decode(&chunk.data))),
                Some(Err(status)) => status,
                None => cut_short(),
            };
            self.end = Some(Err(status.clone()));
            return Poll::Ready(Some(Err(status)));
        }
    }
}
