use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll};

use tonic::body::Body;
use tonic::codegen::http::{HeaderValue, Request, Response};
use tonic::codegen::{BoxFuture, Service};
use tonic::transport::{Channel, Error};
use tonic::{Result, Status};

use crate::{Options, PROTOCOL_MAJOR_VERSION};

/// A channel that puts the tokens on each call and takes up renewed ones.
#[derive(Clone, Debug)]
pub struct Authenticated {
    channel: Channel,
    sandbox_id: HeaderValue,
    tokens: Arc<Mutex<[HeaderValue; 2]>>,
}

/// Keeps a header out of Debug output.
fn hidden(mut value: HeaderValue) -> HeaderValue {
    value.set_sensitive(true);
    value
}

fn header(name: &str, text: &str) -> Result<HeaderValue> {
    match HeaderValue::from_str(text.trim()) {
        Ok(value) if text.is_ascii() => Ok(hidden(value)),
        _ => Err(Status::invalid_argument(format!("the {name} is not printable ASCII: copy it again"))),
    }
}

impl Authenticated {
    pub(crate) fn new(channel: Channel, options: &Options) -> Result<Self> {
        let pair = [header("token", &options.token)?, header("refresh token", &options.refresh_token)?];
        Ok(Self { channel, sandbox_id: header("sandbox id", &options.sandbox_id)?, tokens: Arc::new(Mutex::new(pair)) })
    }

    pub(crate) fn tokens(&self) -> MutexGuard<'_, [HeaderValue; 2]> {
        self.tokens.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Service<Request<Body>> for Authenticated {
    type Response = Response<Body>;
    type Error = Error;
    type Future = BoxFuture<Self::Response, Error>;

    fn poll_ready(&mut self, cx: &mut Context<'_>) -> Poll<Result<(), Error>> {
        self.channel.poll_ready(cx)
    }

    fn call(&mut self, mut request: Request<Body>) -> Self::Future {
        let (this, sent) = (self.clone(), self.tokens().clone());
        let headers = request.headers_mut();
        headers.insert("x-protocol-version", PROTOCOL_MAJOR_VERSION.into());
        for (name, value) in
            [("authorization", &sent[0]), ("x-refresh-token", &sent[1]), ("x-sandbox-id", &self.sandbox_id)]
        {
            if !value.is_empty() {
                headers.insert(name, value.clone());
            }
        }
        let response = self.channel.call(request);
        Box::pin(async move {
            let mut response = response.await?;
            // Removed, because a Status prints the headers that came with it.
            let renewed = ["x-access-token", "x-refresh-token"].map(|name| response.headers_mut().remove(name));
            let mut tokens = this.tokens();
            // A late answer to an older pair must not replace a newer one.
            if let [Some(access), Some(refresh)] = renewed
                && *tokens == sent
            {
                *tokens = [access, refresh].map(hidden);
            }
            Ok(response)
        })
    }
}
