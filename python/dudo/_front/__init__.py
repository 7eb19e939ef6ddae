"""What the front ends share. Like them, it uses only the public names."""
