//! Makes the stubs from yao.proto, with no protoc.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=../../yao.proto");
    let files = protox::compile(["yao.proto"], ["../.."])?;
    tonic_prost_build::configure().build_server(false).build_transport(false).compile_fds(files)?;
    Ok(())
}
