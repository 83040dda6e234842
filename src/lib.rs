//! A static-site generator for verified articles.
