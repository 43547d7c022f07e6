// Starts winch on the server.
