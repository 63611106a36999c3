"""A student's sheet, and its way from a download to the gradebook."""
