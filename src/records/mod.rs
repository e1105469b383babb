//! Records of games, in our own format and in other programs'.
