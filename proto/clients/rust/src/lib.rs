//! Calls a yaogate gateway over gRPC, on Tokio.
//!
//! Every error is a [`Status`]: a gRPC code, and a message that says what to do next.

mod auth;
mod stream;

/// The built-ins' request and result types.
#[rustfmt::skip]
#[allow(clippy::all, rustdoc::all)]
pub mod types;

/// The messages and the stub of yao.proto.
pub mod pb {
    tonic::include_proto!("yao");
}

use std::error::Error;
use std::time::Duration;

use serde::{Serialize, de::DeserializeOwned};
use tokio::time::{Instant, sleep_until, timeout};
use tonic::transport::{Channel, Endpoint};

pub use auth::Authenticated;
pub use stream::Chunks;
pub use tokio_stream::StreamExt;
pub use tonic::{Code, Result, Status};

/// Sent with each call, as `x-protocol-version`.
pub const PROTOCOL_MAJOR_VERSION: u32 = 1;

/// How long a connection or a heartbeat may take.
const PATIENCE: Duration = Duration::from_secs(10);

/// Where a gateway is, and who calls it. An empty text means none.
#[derive(Clone, Default)]
pub struct Options {
    /// `host:port`; 127.0.0.1:9099 if empty.
    pub addr: String,
    pub token: String,
    /// Lets the client renew its token when that expires.
    pub refresh_token: String,
    /// The sandbox that [`Client::heartbeat`] reports on.
    pub sandbox_id: String,
    /// Needs the `tls` feature, and trusts the system's authorities.
    pub tls: bool,
}

impl Options {
    /// Reads `YAO_GRPC_ADDR`, `YAO_TOKEN`, `YAO_REFRESH_TOKEN`, `YAO_SANDBOX_ID` and `YAO_GRPC_TLS`.
    pub fn from_env() -> Result<Self> {
        let var = |name| std::env::var_os(name).unwrap_or_default().to_string_lossy().into_owned();
        let tls = match var("YAO_GRPC_TLS").to_lowercase().as_str() {
            "true" | "t" | "1" => true,
            "false" | "f" | "0" | "" => false,
            other => {
                return Err(Status::invalid_argument(format!("YAO_GRPC_TLS is {other:?}: set it to true or false")));
            }
        };
        Ok(Self {
            addr: var("YAO_GRPC_ADDR"),
            token: var("YAO_TOKEN"),
            refresh_token: var("YAO_REFRESH_TOKEN"),
            sandbox_id: var("YAO_SANDBOX_ID"),
            tls,
        })
    }

    fn endpoint(&self) -> Result<Endpoint> {
        let addr = if self.addr.is_empty() { "127.0.0.1:9099" } else { &self.addr };
        let scheme = if self.tls { "https" } else { "http" };
        let endpoint = match Endpoint::from_shared(format!("{scheme}://{addr}")) {
            Ok(endpoint) if !addr.contains('/') => endpoint.connect_timeout(PATIENCE),
            _ => {
                return Err(Status::invalid_argument(format!(
                    "the gateway's address is {addr:?}: write it as host:port"
                )));
            }
        };
        match self.tls {
            false => Ok(endpoint),
            #[cfg(feature = "tls")]
            true => endpoint.tls_config(tonic::transport::ClientTlsConfig::new().with_native_roots()).map_err(|err| {
                Status::failed_precondition(format!(
                    "TLS did not start ({err:?}): check the address and the system's certificates"
                ))
            }),
            #[cfg(not(feature = "tls"))]
            true => Err(Status::failed_precondition("TLS is not compiled in: turn on the yaogate crate's tls feature")),
        }
    }
}

/// What a sandbox reports with a beat.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub cpu_percent: i32,
    pub mem_bytes: i64,
    pub running_procs: i32,
}

/// One connection to a gateway. Its clones share that, and the tokens.
#[derive(Clone, Debug)]
pub struct Client {
    channel: Authenticated,
    sandbox_id: String,
}

impl Client {
    /// A client that connects at its first call. Panics outside a Tokio runtime.
    pub fn new(options: &Options) -> Result<Self> {
        Self::with_channel(options.endpoint()?.connect_lazy(), options)
    }

    /// [`Client::new`] with [`Options::from_env`].
    pub fn from_env() -> Result<Self> {
        Self::new(&Options::from_env()?)
    }

    /// A client on a channel of your own, which takes the place of `addr` and `tls`.
    pub fn with_channel(channel: Channel, options: &Options) -> Result<Self> {
        Ok(Self { channel: Authenticated::new(channel, options)?, sandbox_id: options.sandbox_id.clone() })
    }

    /// Calls a process. `args` is a tuple or a list, one struct or map, or `()` for none.
    pub async fn run<T: DeserializeOwned>(&self, name: &str, args: impl Serialize) -> Result<T> {
        let request = request(name, args)?;
        decode(&self.raw().run(request).await?.into_inner().data)
    }

    /// Like [`Client::run`], with each chunk as it arrives. A slow reader slows the process.
    pub async fn stream(&self, name: &str, args: impl Serialize) -> Result<Chunks> {
        let request = request(name, args)?;
        Ok(Chunks { call: self.raw().stream(request).await?.into_inner(), end: None })
    }

    /// Beats now and at each interval (10 s if that is zero), and outlasts a gateway that is down.
    /// Returns `Ok` when told to shut down, or a refusal that another beat would not cure.
    pub async fn heartbeat(&self, interval: Duration, mut usage: impl FnMut() -> Usage) -> Result<()> {
        use Code::{DeadlineExceeded, Internal, ResourceExhausted, Unavailable};
        loop {
            let next = Instant::now() + if interval.is_zero() { PATIENCE } else { interval };
            let Usage { cpu_percent, mem_bytes, running_procs } = usage();
            let beat =
                pb::HeartbeatRequest { sandbox_id: self.sandbox_id.clone(), cpu_percent, mem_bytes, running_procs };
            match timeout(PATIENCE, self.raw().heartbeat(beat)).await {
                Ok(Ok(answer)) if answer.get_ref().action == "shutdown" => return Ok(()),
                // A broken connection has a source, and any of several codes.
                Ok(Err(status))
                    if status.source().is_none()
                        && !matches!(status.code(), DeadlineExceeded | Internal | ResourceExhausted | Unavailable) =>
                {
                    return Err(status);
                }
                _ => sleep_until(next).await,
            }
        }
    }

    /// The generated stub, for the other RPCs. Its calls carry the token and renew it too.
    pub fn raw(&self) -> pb::yao_client::YaoClient<Authenticated> {
        // The gateway enforces its own limit, which its operator may have raised.
        pb::yao_client::YaoClient::new(self.channel.clone()).max_decoding_message_size(usize::MAX)
    }

    /// The current token and refresh token. A refresh token works once, so a program
    /// that keeps its tokens between runs must save these.
    pub fn tokens(&self) -> (String, String) {
        let pair = self.channel.tokens().clone();
        pair.map(|token| String::from_utf8_lossy(token.as_bytes()).into_owned()).into()
    }
}

fn request(name: &str, args: impl Serialize) -> Result<pb::RunRequest> {
    let mut args = serde_json::to_vec(&args)
        .map_err(|err| Status::invalid_argument(format!("the arguments of {name} are not JSON: {err}")))?;
    if args == b"null" {
        args.clear(); // from ()
    }
    Ok(pb::RunRequest { process: name.into(), args, timeout: 0 })
}

fn decode<T: DeserializeOwned>(data: &[u8]) -> Result<T> {
    // serde's own message can quote a value, which may be a token.
    serde_json::from_slice(if data.is_empty() { b"null" } else { data }).map_err(|err| {
        let (wanted, at) = (std::any::type_name::<T>(), err.column());
        Status::internal(format!(
            "the answer does not fit {wanted} at byte {at}: read it as a serde_json::Value to see why"
        ))
    })
}
