//! Properties of the notes, for every style and scale.
