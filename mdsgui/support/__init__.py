"""What every stage needs: errors, progress, locations, safe writes and worker processes."""
