//! One suite for both hosts: the native server, or the Worker if `HOTARUBI_WORKERD` names a workerd.

mod client;
mod faults;
mod host;
mod http;
mod limits;
mod matches;
mod names;
