"statement removed: delete(namesakes, name)": It only frees memory, since a missing count reads as 0 too.
