//! Serves the operations of lib.rs, and needs no change.

use std::io::{self, Write};

fn main() -> io::Result<()> {
    for line in io::stdin().lines() {
        println!("{}", adapter::answer(&line?));
        io::stdout().flush()?;
    }
    Ok(())
}
