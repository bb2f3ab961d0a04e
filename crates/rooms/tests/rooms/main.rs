//! The state machines on a clock of the tests' own. `arcade/server/tests` runs them on real sockets, and under lag.

mod formats;
mod lobby;
mod names;
mod room;
mod table;
