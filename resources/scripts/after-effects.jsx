// Lip sync from Lipwright. In After Effects: File > Scripts > Run Script File.
//
// It makes a composition with the sound and a layer for each voice, over its head if it has one.
// A layer shows a composition that has one drawing on each frame, and hold keys on its Time Remap
// choose the frame.
// In the data at the end, a key is [frame of the line, index into the voice's drawings].
(function (line) {
  // In frames. Keys are this early and their values this late, so that no rounding can miss one.
  var MARGIN = 0.001;
  var STAMP = "Lipwright mouths:";
  var MIN_SIDE = 4;
  var MAX_SIDE = 30000;

  var project = app.project;
  var scriptFolder = new File($.fileName).parent;
  var problems = [];

  function addComp(name, width, height, frames) {
    function fit(side) {
      return Math.min(Math.max(side, MIN_SIDE), MAX_SIDE);
    }

    return project.items.addComp(name, fit(width), fit(height), 1, frames / line.rate, line.rate);
  }

  function lastPart(link) {
    return link.substring(link.lastIndexOf("/") + 1);
  }

  // File() reads a path as a URI, in which "%" begins an escape.
  function fileIn(folder, link) {
    return new File(folder.absoluteURI + "/" + encodeURI(link));
  }

  // Returns a function from a link to its footage, or to null. It asks for the folder once at most.
  function makeImporter() {
    var folder;

    return function (link) {
      var file = fileIn(scriptFolder, link);

      if (!file.exists && folder === undefined) {
        folder = Folder.selectDialog("Where is " + lastPart(link) + "?");
      }
      if (!file.exists && folder) {
        file = fileIn(folder, lastPart(link));
      }

      try {
        return project.importFile(new ImportOptions(file));
      } catch (error) {
        problems.push(lastPart(link));
        return null;
      }
    };
  }

  function stampOf(voice) {
    var words = [STAMP];

    for (var i = 0; i < voice.drawings.length; i++) {
      words.push(voice.drawings[i].shape + "=" + voice.drawings[i].frame);
    }
    return words.join(" ") + " " + voice.art;
  }

  // The user's own composition of that name, or one that was made for the same drawings.
  function findMouths(voice) {
    for (var i = 1; i <= project.numItems; i++) {
      var item = project.item(i);

      if (item instanceof CompItem && item.name === voice.composition &&
          (item.comment === stampOf(voice) || item.comment.indexOf(STAMP) !== 0)) {
        return item;
      }
    }
    return null;
  }

  // A mouth that has no picture gets its name as text, for the user to replace.
  function makeMouths(voice, importFile) {
    var drawings = [];
    var i;

    for (i = voice.drawings.length - 1; i >= 0; i--) {
      drawings[voice.drawings[i].frame] = voice.drawings[i];
    }

    var comp = addComp(voice.composition, voice.width, voice.height, drawings.length);

    comp.comment = stampOf(voice);
    for (i = 0; i < drawings.length; i++) {
      if (drawings[i]) {
        var picture = drawings[i].file ? importFile(drawings[i].file) : null;
        var layer = picture ? comp.layers.add(picture) : comp.layers.addText(drawings[i].shape);

        layer.inPoint = i * comp.frameDuration;
        layer.outPoint = (i + 1) * comp.frameDuration;
      }
    }
    return comp;
  }

  function addMouth(comp, voice, mouths) {
    var layer = comp.layers.add(mouths);
    var times = [];
    var values = [];
    var i;

    for (i = 0; i < voice.keys.length; i++) {
      times.push(Math.max(voice.keys[i][0] - MARGIN, 0) * comp.frameDuration);
      values.push((voice.drawings[voice.keys[i][1]].frame + MARGIN) * mouths.frameDuration);
    }

    layer.name = voice.name;
    layer.timeRemapEnabled = true;
    layer.outPoint = comp.duration;

    // Remapping begins with a key at each end, and stops if both are removed.
    var remap = layer.property("ADBE Time Remapping");

    remap.removeKey(2);
    remap.setValuesAtTimes(times, values);
    for (i = 1; i <= remap.numKeys; i++) {
      remap.setInterpolationTypeAtKey(i, KeyframeInterpolationType.HOLD);
    }
    return layer;
  }

  // A composition that is too short for a drawing would show the wrong one.
  function checkLength(voice, mouths) {
    for (var i = 0; i < voice.keys.length; i++) {
      var drawing = voice.drawings[voice.keys[i][1]];

      if ((drawing.frame + 0.5) * mouths.frameDuration > mouths.duration) {
        throw new Error(mouths.name + " has no frame " + drawing.frame + " for " + drawing.shape);
      }
    }
  }

  function transform(layer, name, x, y) {
    layer.property("ADBE Transform Group").property(name).setValue([x, y]);
  }

  // The mouth, on its head if it has one, in the middle of the composition's height.
  function addFigure(comp, voice, figure, left) {
    var head = voice.head;
    var middle = left + figure.size.width / 2;

    if (figure.picture) {
      transform(comp.layers.add(figure.picture), "ADBE Position", middle, comp.height / 2);
    }

    var mouth = addMouth(comp, voice, figure.mouths);

    if (head) {
      transform(mouth, "ADBE Position", left + head.mouthX,
                (comp.height - head.height) / 2 + head.mouthY);
      transform(mouth, "ADBE Scale", 100 * head.mouthScale, 100 * head.mouthScale);
    } else {
      transform(mouth, "ADBE Position", middle, comp.height / 2);
    }
  }

  function importFigure(voice) {
    var importFile = makeImporter();
    var mouths = findMouths(voice) || makeMouths(voice, importFile);

    checkLength(voice, mouths);
    return {
      mouths: mouths,
      picture: voice.head ? importFile(voice.head.file) : null,
      size: voice.head || mouths
    };
  }

  // The voices stand side by side.
  function build() {
    var figures = [];
    var width = 0;
    var height = 0;
    var left = 0;
    var i;

    for (i = 0; i < line.voices.length; i++) {
      figures[i] = importFigure(line.voices[i]);
      width += figures[i].size.width;
      height = Math.max(height, figures[i].size.height);
    }

    var sound = line.sound ? makeImporter()(line.sound) : null;
    var comp = addComp(line.name, width, height, line.frames);

    if (sound) {
      var soundLayer = comp.layers.add(sound);

      soundLayer.startTime = line.soundStart;
      if (sound.hasVideo) {
        soundLayer.enabled = false;
      }
    }

    for (i = 0; i < line.voices.length; i++) {
      addFigure(comp, line.voices[i], figures[i], left);
      left += figures[i].size.width;
    }
    comp.openInViewer();
  }

  app.beginUndoGroup("Lipwright");
  try {
    build();
    if (problems.length > 0) {
      alert("These could not be imported: " + problems.join(", "));
    }
  } catch (error) {
    alert(error.message);
  } finally {
    app.endUndoGroup();
  }
})
