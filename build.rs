fn main() {
    // These are embedded, and Cargo cannot see that a file was added to a folder.
    println!("cargo::rerun-if-changed=rules");
    println!("cargo::rerun-if-changed=weights");
    println!("cargo::rerun-if-changed=words");
}
