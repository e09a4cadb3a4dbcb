<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/lipwright/core">
    <file>expressions/afraid.json</file>
    <file>expressions/angry.json</file>
    <file>expressions/disgusted.json</file>
    <file>expressions/happy.json</file>
    <file>expressions/laughing.json</file>
    <file>expressions/sad.json</file>
    <file>expressions/skeptical.json</file>
    <file>expressions/surprised.json</file>
    <file>scripts/after-effects.jsx</file>
    <file>shaders/character.frag</file>
    <file>shaders/character.vert</file>
    <file>speech/phones.model</file>
    <file>tables/articulation.tsv</file>
    <file>tables/ipa-phones.tsv</file>
    <file>tables/language-clues.tsv</file>
    <file>tables/pronunciations.tsv</file>
    <file>tables/real-face.tsv</file>
    <file>tables/rigs.tsv</file>
    <file>tables/shapes.tsv</file>
    <file>tables/spellings.tsv</file>
  </gresource>
</gresources>
