//! The little that is asked of a host's SQLite.

/// What the database said.
pub type SqlError = String;

/// Durable Objects refuse `BEGIN`, so each change here is one statement. They also turn bound integers into
/// doubles, so parameters and columns are all text.
pub trait Sql {
    /// Runs one statement, and returns its rows. What it wrote is stored before anyone can learn of it.
    fn query(&self, statement: &str, parameters: &[&str]) -> Result<Vec<Vec<String>>, SqlError>;

    /// Runs several statements, of which a crash leaves all or none.
    fn script(&self, statements: &str) -> Result<(), SqlError>;
}
