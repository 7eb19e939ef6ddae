"""What every part needs: errors, argument checks and sparse matrices."""
