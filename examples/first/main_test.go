package main

func Example() {
	main()
	// Output: won with 3200 points
}
