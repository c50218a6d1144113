fn main() -> std::io::Result<()> {
    crate_0_6_0::protocol::serve()
}
