//go:build !linux

package main

func giveWay() {}
