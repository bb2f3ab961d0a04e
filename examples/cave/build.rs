//! Lets Cargo notice a new file in languages/.

fn main() {
    println!("cargo::rerun-if-changed=languages");
}
