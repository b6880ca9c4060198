"""What teaches: the lessons, the formula sheet that is made of them, and the explorers."""
