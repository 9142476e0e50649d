subresource: nothing
waiter: both
