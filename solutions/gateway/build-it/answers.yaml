missed: state
counter: loop
