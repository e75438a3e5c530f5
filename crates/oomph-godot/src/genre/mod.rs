//! Bullet patterns and level layouts.
