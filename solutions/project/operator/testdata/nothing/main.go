// This program only waits.
package main

import "time"

func main() { time.Sleep(time.Hour) }
