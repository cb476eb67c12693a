import './extensions/outside';
