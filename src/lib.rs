#![allow(dead_code, unused_imports)]
mod apiserver;
mod base;
mod object;
mod trace;
