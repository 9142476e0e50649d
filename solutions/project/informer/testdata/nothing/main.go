// It stays up, and does nothing.
package main

import "time"

func main() { time.Sleep(time.Hour) }
