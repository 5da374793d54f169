"""What repositories provide to each other, and require of each other."""
