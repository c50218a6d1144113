fn main() -> std::io::Result<()> {
    crate_0_7_1::protocol::serve()
}
