//! One suite for both hosts: the native server, or the Worker if `HOTARUBI_WORKERD` names a workerd.

mod boards;
mod client;
mod faults;
mod fragile;
mod host;
mod http;
mod limits;
mod matches;
mod names;
mod parties;
