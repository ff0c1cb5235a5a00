"""A script is speech with actions inline. Lectures and live turns are both written this way.

    [[spotlight b1.2]] Light supplies the energy. [[laser b2]] Here it sits above the arrow.

An action is its name and an argument in double square brackets: a bare word, or a JSON object.
"""
