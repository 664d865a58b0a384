use yaogate::{Client, StreamExt, types::SystemInfoOutput};

#[tokio::main(flavor = "current_thread")]
async fn main() -> yaogate::Result<()> {
    let client = Client::from_env()?;
    let info: SystemInfoOutput = client.run("system.Info", ()).await?;
    println!("{}", info.version);

    let mut chunks = client.stream("scripts.vectors.Count", (3,)).await?;
    while let Some(chunk) = chunks.next().await {
        println!("{}", chunk?);
    }
    println!("{}", chunks.result::<String>().await?);
    Ok(())
}
