//! The styles that built-in effects come in.

use oomph_format::choice;

choice! {
    /// A look, with sounds to match.
    #[non_exhaustive]
    pub enum Style {
        /// Smooth shapes that glow and fade.
        Soft = "soft",
        /// Hard-edged shapes on the game's pixel grid, and the sounds of an old console.
        Pixel = "pixel",
        /// Flat shapes with outlines, and the sounds of a cartoon.
        Toon = "toon",
    }
}
