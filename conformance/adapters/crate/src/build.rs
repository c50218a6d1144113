//! Finds the crate's private wire.rs in Cargo's own copy, and declares it as the module `wire`.

use std::error::Error;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use serde_json::Value;

fn main() -> Result<(), Box<dyn Error>> {
    let output = Command::new(env::var("CARGO")?)
        .args(["metadata", "--locked", "--format-version=1"])
        .args(["--filter-platform", &env::var("TARGET")?])
        .stderr(Stdio::inherit())
        .output()?;
    if !output.status.success() {
        return Err("cargo metadata failed".into());
    }
    let metadata: Value = serde_json::from_slice(&output.stdout)?;
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let package = packages
        .find(|package| package["name"] == "ruststream-sea-file")
        .ok_or("ruststream-sea-file is not a dependency")?;
    let manifest = package["manifest_path"].as_str().ok_or("no manifest")?;
    let version = package["version"].as_str().ok_or("no version")?;

    let wire = Path::new(manifest).with_file_name("src/wire.rs");
    let declaration = Path::new(&env::var("OUT_DIR")?).join("declare_wire.rs");
    fs::write(declaration, format!("#[path = {wire:?}] mod wire;"))?;
    println!("cargo::rustc-env=RELEASE={version}");
    println!("cargo::rerun-if-changed=Cargo.toml");
    println!("cargo::rerun-if-changed={}", wire.display());
    Ok(())
}
