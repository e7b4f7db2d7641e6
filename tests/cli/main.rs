//! Tests that drive the real binary. They share one executable, since each takes long to link.

mod claims;
mod counters;
mod dice_command;
mod experiments;
mod explain;
mod external_agent;
mod find;
mod in_memory;
mod install;
mod latex;
mod learned;
mod machines;
mod moves;
mod perft;
mod playouts;
mod positions;
mod reports;
mod review;
mod runs;
mod search;
mod solver;

mod support;
