// Node 20 lacks it.
if (!('withResolvers' in Promise))
  Object.assign(Promise, {
    withResolvers: () => {
      const settlers = {};
      return { promise: new Promise((resolve, reject) => Object.assign(settlers, { resolve, reject })), ...settlers };
    },
  });
