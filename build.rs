fn main() {
    // The built-in games are embedded, and Cargo cannot see that a file was added to the folder.
    println!("cargo::rerun-if-changed=rules");
}
