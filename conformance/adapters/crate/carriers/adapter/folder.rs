//! A private temporary folder for one request.

use std::fs::{self, DirBuilder};
use std::hash::{BuildHasher, RandomState};
use std::os::unix::fs::DirBuilderExt;
use std::{env, path, process};

use crate::Result;

/// Each has a new path, because both libraries share a writer among all who open the same one.
pub struct Folder {
    path: String,
}

impl Folder {
    pub fn create() -> Result<Self> {
        let random = RandomState::new().hash_one(process::id());
        let path = path::absolute(env::temp_dir().join(format!("crate-carriers-{random:016x}")))?;
        let path = path.to_str().ok_or("TMPDIR is not UTF-8")?.to_owned();
        DirBuilder::new().mode(0o700).create(&path)?;
        Ok(Self { path })
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    pub fn stream_file(&self) -> String {
        format!("{}/stream.ss", self.path)
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.path).ok();
    }
}
