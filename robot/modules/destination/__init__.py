"""Movement by destination: a program scores places nearby, and the robot drives to the best."""
