//! Run by `go test ./proto/clients -clients rust`, which starts the gateway.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use tokio::task::JoinSet;
use yaogate::types::{TokensCreateInput, TokensCreateOutput};
use yaogate::{Client, Code, Options, Result, StreamExt, Usage, pb};

const BEAT: Duration = Duration::from_millis(50);

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Vector {
    name: String,
    r#as: Option<Box<Vector>>,
    expired: bool,
    times: usize,
    call: String,
    process: String,
    server: String,
    tool: String,
    args: Vec<Value>,
    chunks: Vec<Value>,
    result: Value,
    result_length: Option<usize>,
    error: Option<Value>,
}

fn admin() -> Client {
    for name in ["YAO_GRPC_ADDR", "YAO_TOKEN"] {
        assert!(
            std::env::var(name).is_ok_and(|value| !value.is_empty()),
            "{name} is not set: run go test ./proto/clients -clients rust"
        );
    }
    Client::from_env().unwrap()
}

fn holder(made: &Value) -> Options {
    let text = |key: &str| made[key].as_str().unwrap_or_default().to_owned();
    Options {
        token: text("token"),
        refresh_token: text("refresh_token"),
        sandbox_id: text("sandbox_id"),
        ..Options::from_env().unwrap()
    }
}

async fn call(v: &Vector, client: &Client, sandbox: &str, seen: &mut Vec<Value>) -> Result<Value> {
    match v.call.as_str() {
        "run" => client.run(&v.process, &v.args).await,
        "stream" => {
            let mut chunks = client.stream(&v.process, &v.args).await?;
            while let Some(chunk) = chunks.next().await {
                match chunk {
                    Ok(chunk) => seen.push(chunk),
                    Err(status) => {
                        assert_eq!(chunks.result::<Value>().await.unwrap_err().code(), status.code());
                        return Err(status);
                    }
                }
            }
            chunks.result().await
        }
        "mcp" => {
            let request = pb::McpCallRequest {
                session_id: v.server.clone(),
                tool: v.tool.clone(),
                arguments: v.args[0].to_string().into(),
            };
            let answer = client.raw().mcp_call_tool(request).await?;
            Ok(serde_json::from_slice(&answer.get_ref().result).unwrap())
        }
        "heartbeat" => {
            let figure = |key: &str| v.result[key].as_i64().unwrap();
            let usage = Usage {
                cpu_percent: figure("cpu_percent") as i32,
                mem_bytes: figure("mem_bytes"),
                running_procs: figure("running_procs") as i32,
            };
            let admin = admin();
            Ok(tokio::try_join!(client.heartbeat(BEAT, || usage), admin.run(&v.process, [sandbox]))?.1)
        }
        other => panic!("{}: unknown call {other:?}", v.name),
    }
}

async fn check(v: Vector, client: Client, sandbox: String) {
    let (name, mut chunks) = (&v.name, Vec::new());
    match (call(&v, &client, &sandbox, &mut chunks).await, &v.error) {
        (Ok(result), None) if v.result_length.is_some() => {
            assert_eq!(result.as_str().map(str::len), v.result_length, "{name}")
        }
        (Ok(result), None) => assert_eq!(result, v.result, "{name}"),
        (Err(status), Some(want)) => {
            assert_eq!(status.code() as i32, want["code"], "{name}: {status}");
            assert!(status.message().contains(want["message"].as_str().unwrap()), "{name}: {status}");
            assert!(
                !format!("{status:?} {client:?}").contains(&client.tokens().0),
                "{name}: a token is in Debug output"
            );
        }
        (got, want) => panic!("{name}: got {got:?}, want the error {want:?}"),
    }
    assert_eq!(chunks, v.chunks, "{name}");
}

async fn case(v: Vector) {
    let (mut client, mut options) = (admin(), Options::default());
    if let Some(maker) = &v.r#as {
        options = holder(&client.run(&maker.process, &maker.args).await.unwrap());
        client = Client::new(&options).unwrap();
    }
    if v.expired {
        tokio::time::sleep(Duration::from_millis(1100)).await;
    }
    let calls = (0..v.times.max(1)).map(|_| check(v.clone(), client.clone(), options.sandbox_id.clone()));
    JoinSet::from_iter(calls).join_all().await;
    let (token, refresh_token) = client.tokens();
    let renewed = token != options.token && refresh_token != options.refresh_token;
    assert!(renewed || !v.expired, "{}: the client kept its old tokens", v.name);
}

#[tokio::test]
async fn vectors() {
    let vectors: Vec<Vector> = serde_json::from_str(include_str!("../../vectors.json")).unwrap();
    assert!(!vectors.is_empty());
    JoinSet::from_iter(vectors.into_iter().map(case)).join_all().await;
}

#[tokio::test]
async fn generated_types() {
    let scopes = Some(vec!["grpc:run".to_owned()]);
    let input = TokensCreateInput { scopes: scopes.clone(), ..Default::default() };
    let made: TokensCreateOutput = admin().run("tokens.Create", input).await.unwrap();
    assert_eq!(made.scopes, scopes);
}

#[tokio::test]
async fn bad_options() {
    for options in
        [Options { addr: "http://127.0.0.1:1".into(), ..Options::default() }, holder(&json!({ "token": "two\nlines" }))]
    {
        assert_eq!(Client::new(&options).unwrap_err().code(), Code::InvalidArgument);
    }
}

#[tokio::test]
async fn heartbeat_outlasts_an_outage_but_not_a_refusal() {
    let (admin, listener) = (admin(), tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap());
    let mut options = holder(&admin.run("sandbox.Register", ()).await.unwrap());
    let gateway = std::mem::replace(&mut options.addr, listener.local_addr().unwrap().to_string());
    // Hangs up three times, then lets the client through.
    tokio::spawn(async move {
        for _ in 0..3 {
            listener.accept().await.unwrap();
        }
        let mut near = listener.accept().await.unwrap().0;
        let mut far = tokio::net::TcpStream::connect(gateway).await.unwrap();
        tokio::io::copy_bidirectional(&mut near, &mut far).await
    });
    let client = Client::new(&options).unwrap();
    let stop = admin.run::<Value>("scripts.vectors.StopOnceHeard", [&options.sandbox_id]);
    tokio::try_join!(client.heartbeat(BEAT, Usage::default), stop).unwrap();

    let stranger = Client::new(&holder(&json!({ "token": "unknown" }))).unwrap();
    assert_eq!(stranger.heartbeat(BEAT, Usage::default).await.unwrap_err().code(), Code::Unauthenticated);
}
