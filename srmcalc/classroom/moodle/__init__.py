"""Problems on their way into Moodle, and its report of responses on the way back."""
