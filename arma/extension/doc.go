// Package extension has no Go code of its own. It holds the C library that
// carries text between Arma's callExtension and the sidecar, in src, the script
// that builds it, and its tests, which run on Linux only.
package extension
