mod flight;
mod play;
